#include "sample.h"

#include "groups/wide.h"
#include "key.h"
#include "values/sortable.h"

/* After its front, an extra has its kind, its contents, and a serial number that keeps the shuffle
 * from folding it into another. */
enum { WORDS, LONG_NUMBER };
enum { MOST_WORDS = 256, SERIAL_SIZE = sizeof(uint64_t) };

static void send(Gatherer *gatherer, Str front, char kind, Str contents)
{
    Record *record = shuffle_push(gatherer->shuffle, gatherer->worker, 0,
                                  front.n + 1 + contents.n + SERIAL_SIZE, 0);
    char *to = mempcpy(record->bytes, front.s, front.n);
    *to++ = kind;
    store_be64(mempcpy(to, contents.s, contents.n),
               (uint64_t)gatherer->worker << 48 | gatherer->sent++);
}

static void send_long_number(Gatherer *gatherer, Str front, Decimal number)
{
    Buf contents = {0};
    decimal_put_sortable(&contents, number);
    buf_put(&contents, BYTES(number.units));
    buf_putc(&contents, (char)number.scale);
    send(gatherer, front, LONG_NUMBER, buf_str(&contents));
    buf_free(&contents);
}

/* A state of no rows, which makes sure that the group is there. */
static void send_group(Gatherer *gatherer, Str front)
{
    size_t length = front.n - EXTRA_MARK, size = gatherer->state_size;
    Record *record = shuffle_push(gatherer->shuffle, gatherer->worker, 0, length, size);
    memset(record->bytes, 0, size);
    memcpy(record->bytes + size, front.s, length);
}

static void send_chosen_words(Gatherer *gatherer, Str front, const uint32_t *indexes, size_t n)
{
    uint64_t words[MOST_WORDS];
    for (size_t i = 0; i < n; i++)
        words[i] = gatherer->words.item[indexes[i]];
    send(gatherer, front, WORDS, (Str){(const char *)words, n * sizeof *words});
}

/* A counting sort brings each sample's words together. It moves their indexes, which take half the
 * room: the more words can wait, the fewer extras they need. */
static void send_words(Gatherer *gatherer)
{
    Table *samples = &gatherer->samples;
    uint32_t *grouped = ARRAY_ROOM(&gatherer->grouped, gatherer->words.n);
    uint64_t start = 0;
    EACH_RECORD (sample, &samples->records) {
        start += sample->order;
        sample->order = start - sample->order;
    }
    for (uint32_t i = 0; i < gatherer->words.n; i++)
        grouped[table_record(samples, gatherer->owners.item[i])->order++] = i;
    start = 0;
    EACH_RECORD (sample, &samples->records) {
        for (uint64_t at = start; at < sample->order; at += MOST_WORDS)
            send_chosen_words(gatherer, record_key(sample), grouped + at,
                              LESSER(sample->order - at, MOST_WORDS));
        start = sample->order;
        sample->order = 0;
    }
    gatherer->words.n = gatherer->owners.n = 0;
}

/* Words wait until they fill their extras well, or memory is short. The table and the arrays each
 * have half of it, since each keeps the most that it ever had. If only the arrays are full, the
 * samples stay, so that their groups need not be sent again. */
static void send_if_due(Gatherer *gatherer)
{
    enum {
        BYTES_PER_WORD = sizeof(uint64_t) + 2 * sizeof(uint32_t),
        BYTES_PER_SLOT = 6 * sizeof(Slot)
    };
    Table *samples = &gatherer->samples;
    size_t words = gatherer->words.n, half = LESSER(gatherer->memory / 2, TABLE_MOST_BYTES);
    bool fill_well = words > 64 * samples->count + (16 << 10);
    bool table_is_full = samples->records.n + samples->count * BYTES_PER_SLOT > half;
    if (fill_well || table_is_full || words * BYTES_PER_WORD > half)
        send_words(gatherer);
    if (fill_well || table_is_full)
        table_clear(samples);
}

static void gather(Gatherer *gatherer, Str front, uint64_t hash, Decimal number)
{
    Sortable sortable = sortable_of(number);
    if (!sortable.exact)
        send_long_number(gatherer, front, number);
    Table *samples = &gatherer->samples;
    size_t offset = samples->records.n;
    Record *known = table_add(samples, hash, 1, front, STR(""));
    if (known) {
        known->order++;
        offset = (size_t)((char *)known - samples->records.s);
    } else {
        send_group(gatherer, front);
    }
    *ARRAY_PUSH(&gatherer->owners) = table_place(offset);
    *ARRAY_PUSH(&gatherer->words) = sortable.word;
}

/* The lookups of a batch wait for memory together. */
static void gather_batch(Gatherer *gatherer)
{
    EACH_RECORD (record, &gatherer->batch) {
        record->order = hash_str(record_key(record));
        table_prefetch_slot(&gatherer->samples, record->order);
    }
    EACH_RECORD (record, &gatherer->batch)
        table_prefetch_record(&gatherer->samples, record->order);
    EACH_RECORD (record, &gatherer->batch)
        gather(gatherer, record_key(record), record->order, *RECORD_VALUE(Decimal, record));
    gatherer->batch.n = 0;
    send_if_due(gatherer);
}

char *gatherer_push(Gatherer *gatherer, size_t front_length, const Decimal *number)
{
    enum { BATCH_SIZE = 4 << 10 };
    if (gatherer->batch.n >= BATCH_SIZE)
        gather_batch(gatherer);
    Record *record = record_push(&gatherer->batch, 0, front_length, sizeof *number);
    RECORD_VALUE(Decimal, record)->units = number->units;
    RECORD_VALUE(Decimal, record)->scale = number->scale;
    return record->bytes + sizeof *number;
}

void gatherer_finish(Gatherer *gatherer)
{
    gather_batch(gatherer);
    send_words(gatherer);
    buf_free(&gatherer->batch);
    table_free(&gatherer->samples);
    ARRAY_FREE(&gatherer->words);
    ARRAY_FREE(&gatherer->grouped);
    ARRAY_FREE(&gatherer->owners);
}

Sample sample_new(size_t memory)
{
    return (Sample){
        .words = tape_new(memory / 2), .long_numbers = tape_new(memory / 2), .least = UINT64_MAX};
}

static void add_words(Sample *sample, Str words)
{
    for (size_t at = 0; at < words.n; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, words.s + at, sizeof word);
        sample->least = LESSER(sample->least, word);
        sample->greatest = GREATER(sample->greatest, word);
    }
    tape_put(&sample->words, words);
}

static void add_long_number(Sample *sample, Str contents)
{
    Decimal number = {.scale = contents.s[contents.n - 1]};
    memcpy(&number.units, contents.s + contents.n - 1 - sizeof number.units, sizeof number.units);
    sample->record.n = 0;
    record_append(&sample->record, sortable_of(number).word, STR(""), BYTES(number));
    tape_put(&sample->long_numbers, buf_str(&sample->record));
}

void sample_add(Sample *sample, Str extra)
{
    Str contents = {extra.s + 1, extra.n - 1 - SERIAL_SIZE};
    if (extra.s[0] == WORDS)
        add_words(sample, contents);
    else
        add_long_number(sample, contents);
}

void sample_clear(Sample *sample)
{
    tape_clear(&sample->words);
    tape_clear(&sample->long_numbers);
    sample->least = UINT64_MAX;
    sample->greatest = 0;
}

void sample_free(Sample *sample)
{
    tape_free(&sample->words);
    tape_free(&sample->long_numbers);
    buf_free(&sample->reader.buffer);
    buf_free(&sample->record);
}

/* The words of a sample that lie in a range. */
typedef struct {
    uint64_t least, greatest, count;
} Bucket;

/* Splits a bucket in one pass over the words, and returns the part that has the word of this rank.
 * The rank then counts within that part. */
static Bucket narrow(Sample *sample, Bucket whole, uint64_t *rank)
{
    enum { MOST_BITS = 10 };
    Bucket parts[1 << MOST_BITS];
    uint64_t range = whole.greatest - whole.least;
    int bits = LESSER(64 - __builtin_clzll(sample_size(sample)), MOST_BITS);
    int shift = GREATER(64 - __builtin_clzll(range) - bits, 0);
    for (size_t i = 0; i <= range >> shift; i++)
        parts[i] = (Bucket){.least = UINT64_MAX};

    tape_rewind(&sample->reader, &sample->words);
    for (Str some; (some = tape_next_words(&sample->reader)).n;) {
        const uint64_t *words = (const void *)some.s;
        for (size_t i = 0; i < some.n / sizeof *words; i++) {
            if (words[i] - whole.least > range)
                continue;
            Bucket *part = &parts[(words[i] - whole.least) >> shift];
            *part = (Bucket){LESSER(part->least, words[i]), GREATER(part->greatest, words[i]),
                             part->count + 1};
        }
    }
    const Bucket *part = parts;
    for (; *rank >= part->count; part++)
        *rank -= part->count;
    return *part;
}

/* The number that has so many before it. Of those that share a word, the long ones come last. */
static Decimal number_at(Sample *sample, uint64_t rank)
{
    Bucket bucket = {sample->least, sample->greatest, sample_size(sample)};
    while (bucket.least < bucket.greatest)
        bucket = narrow(sample, bucket, &rank);

    uint64_t exact = bucket.count;
    tape_rewind(&sample->reader, &sample->long_numbers);
    for (const Record *record; (record = tape_next_record(&sample->reader));)
        exact -= record->order == bucket.least;
    if (rank < exact)
        return sortable_number(bucket.least);
    tape_rewind(&sample->reader, &sample->long_numbers);
    for (uint64_t place = exact;;) {
        const Record *record = tape_next_record(&sample->reader);
        if (record->order == bucket.least && place++ == rank)
            return *RECORD_VALUE(const Decimal, record);
    }
}

static Wide units_at(Decimal number, int scale)
{
    return wide_shift(wide_of(number.units), scale - number.scale);
}

bool sample_quantile(Sample *sample, Decimal fraction, int scale, Decimal *quantile)
{
    Decimal one = {1, 0};
    decimal_rescale(&one, fraction.scale);
    Units position = fraction.units * (sample_size(sample) - 1), beyond = position % one.units;
    uint64_t rank = (uint64_t)(position / one.units);
    *quantile = number_at(sample, rank);
    if (beyond == 0)
        return decimal_rescale(quantile, scale);

    Decimal next = number_at(sample, rank + 1);
    int common = GREATER(quantile->scale, next.scale);
    Wide between = wide_add(wide_multiply(wide_of(one.units - beyond), units_at(*quantile, common)),
                            wide_multiply(wide_of(beyond), units_at(next, common)));
    quantile->scale = scale;
    return wide_round(between, common + fraction.scale - scale, &quantile->units);
}
