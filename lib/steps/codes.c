#include "steps/codes.h"

const Grid *batch_grids(Batch *batch, size_t column)
{
    const Vector vector = batch->columns[column];
    if (vector.grids)
        return vector.grids;
    Grid *grids = BATCH_ARRAY(batch, Grid);
    for (size_t i = 0, n = batch->n; i < n; i++)
        if (!grid_parse(vector_field(batch, &vector, i), &grids[i]))
            grids[i] = 0;
    return batch->columns[column].grids = grids;
}

const Zone *batch_counties(Batch *batch, size_t column)
{
    const Vector vector = batch->columns[column];
    if (vector.counties)
        return vector.counties;
    Zone *counties = BATCH_ARRAY(batch, Zone);
    for (size_t i = 0, n = batch->n; i < n; i++)
        if (!county_parse(vector_field(batch, &vector, i), &counties[i]))
            counties[i] = 0;
    return batch->columns[column].counties = counties;
}

const TimeSpan *batch_spans(Batch *batch, size_t column)
{
    if (batch->columns[column].spans)
        return batch->columns[column].spans;
    TimeSpan *spans = BATCH_ARRAY(batch, TimeSpan);
    spans_parse(batch_fields(batch, column), batch->n, spans);
    return batch->columns[column].spans = spans;
}
