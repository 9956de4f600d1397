#include "groups/table.h"

void table_grow(Table *table)
{
    Table old = *table;
    size_t size = GREATER(2 * old.slots.n, 64 * sizeof(Slot));
    table->slots = (Buf){0};
    if (size >= HUGE_PAGE)
        buf_use_huge_pages(&table->slots);
    memset(buf_push(&table->slots, size), 0, size);
    table->usual_size = table->records.n / GREATER(table->count, 1);
    table->mask = size / sizeof(Slot) - 1;
    for (size_t i = 0; old.mask && i <= old.mask; i++) {
        Slot slot = *table_slot(&old, i);
        size_t at = slot.hash;
        if (!slot.place)
            continue;
        while (table_slot(table, at)->place)
            at++;
        *table_slot(table, at) = slot;
    }
    buf_free(&old.slots);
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

void table_reuse(Table *table)
{
    enum { SMALL = 1024 };
    (table->slots.n <= SMALL ? table_clear : table_free)(table);
}

void table_free(Table *table)
{
    buf_free(&table->records);
    buf_free(&table->slots);
    *table = (Table){0};
}
