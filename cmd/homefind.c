#include "filters/filters.h"

int main(int argc, char **argv)
{
    return filter_run("homefind", argc, argv);
}
