#include "filters/filters.h"

int main(int argc, char **argv)
{
    return filter_run("tripfind", argc, argv);
}
