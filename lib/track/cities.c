#include "track/cities.h"

#include "values/decimal.h"

Zone city_digits(Zone county)
{
    return county_city(county % CARRIER_PREFIX);
}

Zone city_as_county(Zone city, Zone example)
{
    return (example >= CARRIER_PREFIX ? CARRIER_PREFIX : 0) + city * 100;
}

Zone city_of_code(Str text)
{
    uint64_t code;
    if (text.n % 2 && str_starts(text, STR("8")))
        text = str_after(text, 1);
    if (text.n < 4 || text.n % 2 || text.s[0] == '0' || !whole_parse(text, &code))
        return 0;
    while (code > 9999)
        code /= 10;
    return county_city((Zone)code * 100);
}

Zone city_of_number(const Table *cities, Str number_attr)
{
    const Record *named = table_find(cities, hash_str(number_attr), number_attr);
    return named ? *RECORD_VALUE(const Zone, named) : city_of_code(number_attr);
}

typedef struct {
    Table *cities;
    size_t id, names[2], province_names[2];
} CityColumns;

static void put_city_names(Block *block, const Row *row, const size_t columns[2], Zone city)
{
    for (size_t i = 0; i < 2; i++)
        if (columns[i] != NOT_FOUND && !is_null_or_empty(row_field(row, columns[i])))
            record_append(&block->aside, 0, row_field(row, columns[i]), BYTES(city));
}

static void gather_cities(Block *block, void *context)
{
    const CityColumns *in = context;
    for (Row row; next_row(block, &row);) {
        Zone city = city_of_code(row_field(&row, in->id));
        if (!city)
            continue;
        /* A municipality, such as Beijing, is known by its province's name. */
        bool is_municipality = county_city((city + 1) * 100) == city;
        put_city_names(block, &row, in->names, city);
        if (is_municipality)
            put_city_names(block, &row, in->province_names, city);
    }
}

/* A name that two cities have stands for neither. */
static void commit_cities(Block *block, void *context)
{
    Table *cities = ((const CityColumns *)context)->cities;
    EACH_RECORD (city, &block->aside) {
        Str name = record_key(city);
        Record *known = table_add(cities, hash_str(name), 0, name, record_value(city));
        if (known && !str_equal(record_value(known), record_value(city)))
            *RECORD_VALUE(Zone, known) = 0;
    }
}

void cities_read(Table *cities, Command *command, Reader *reader)
{
    CityColumns in = {cities, .id = reader_column(reader, "city_id")};
    in.names[0] = reader_column(reader, "city");
    in.names[1] = names_find(&reader->columns, STR("city_short_name"));
    in.province_names[0] = names_find(&reader->columns, STR("province"));
    in.province_names[1] = names_find(&reader->columns, STR("province_short_name"));
    loop_rows(command, reader, &(Loop){gather_cities, commit_cities, &in});
}
