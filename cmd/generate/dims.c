/* The area tree of the counties, with two made-up towns in each. */
#include "counties.h"
#include "delivery.h"

static void put_area(Delivery *file, Zone id, const char *name, Zone parent, int rank, Point at)
{
    static const char *const KINDS[] = {"省", "市", "区", "县", "镇"};
    Str brief = str(name);
    for (size_t i = 0; i < COUNT(KINDS); i++)
        if (str_ends(str(name), str(KINDS[i])) && brief.n > strlen("歙县"))
            brief.n -= strlen(KINDS[i]);
    buf_printf(&file->text, "%u\t%s\t%u\t%.*s\t", id, name, parent, SHOW(brief));
    put_degrees(&file->text, at.x);
    buf_putc(&file->text, '\t');
    put_degrees(&file->text, at.y);
    buf_printf(&file->text, "\t%d\t\\N\t1", rank);
    end_row(file);
}

void generate_dims(const Request *request)
{
    Delivery file = deliver(request, "ods_ciss_base_areas", 0, 0);
    Zone province = 0, city = 0;
    for (const County *county = COUNTIES; county < COUNTIES + COUNTY_COUNT; county++) {
        if (province != county_province(county->id) * 10000) {
            province = county_province(county->id) * 10000;
            put_area(&file, province, county->province, 0, 1, county->centre);
        }
        if (city != county_city(county->id) * 100) {
            city = county_city(county->id) * 100;
            put_area(&file, city, county->city, province, 2, county->centre);
        }
        put_area(&file, county->id, county->name, city, 3, county->centre);
        put_area(&file, county->id * 1000 + 100, "城东镇", county->id, 4, county->centre);
        put_area(&file, county->id * 1000 + 101, "城西镇", county->id, 4, county->centre);
    }
    end_delivery(&file);
}
