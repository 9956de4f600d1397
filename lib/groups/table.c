#include "groups/table.h"

void table_grow(Table *table)
{
    Buf old = table->slots;
    size_t size = GREATER(2 * old.n, 64 * sizeof(Slot));
    table->slots = (Buf){0};
    Slot *slots = memset(buf_push(&table->slots, size), 0, size);
    table->mask = size / sizeof(Slot) - 1;
    for (size_t i = 0; i < BUF_COUNT(Slot, &old); i++) {
        Slot slot = BUF_ITEMS(Slot, &old)[i];
        size_t at = slot.hash;
        if (!slot.place)
            continue;
        while (slots[at & table->mask].place)
            at++;
        slots[at & table->mask] = slot;
    }
    buf_free(&old);
}

size_t table_footprint(const Table *table)
{
    return buf_footprint(&table->records) + 3 * table->slots.n;
}

void table_clear(Table *table)
{
    if (table->count)
        memset(table->slots.s, 0, table->slots.n);
    table->records.n = table->count = 0;
}

void table_free(Table *table)
{
    buf_free(&table->records);
    buf_free(&table->slots);
    *table = (Table){0};
}
