#include "track/coverage.h"

enum { WELL_COVERED = 7 }; /* of nine squares */

/* Of a square and its eight neighbours. */
static int count_covered(const Coverage *coverage, int column, int row, Day day)
{
    int count = 0;
    for (int y = GREATER(row - 1, 0); y <= LESSER(row + 1, SQUARE_ROWS - 1); y++)
        for (int x = GREATER(column - 1, 0); x <= LESSER(column + 1, SQUARE_COLUMNS - 1); x++)
            count += (int)(coverage->squares[day & 63][y][x / 64] >> x % 64 & 1);
    return count;
}

bool is_at_edge(const Coverage *coverage, Point point, Day day)
{
    enum { REACH = 3 }; /* so the edge is one or two squares wide */
    int column = point.x / SQUARE, row = point.y / SQUARE;
    for (int north = -REACH; north <= REACH; north += REACH)
        for (int east = -REACH; east <= REACH; east += REACH)
            if (count_covered(coverage, column + east, row + north, day) == 0 &&
                count_covered(coverage, column - east, row - north, day) >= WELL_COVERED)
                return true;
    return false;
}
