// Transposes a matrix tile by tile, so that both the rows read and the rows written stay in cache.

void transpose(float* __restrict out, const float* __restrict in, int rows, int columns) {
#pragma omp parallel for collapse(2) schedule(sharing)
    for (int left = 0; left < columns; left += tile_columns) {
        for (int top = 0; top < rows; top += tile_rows) {
            const int right = left + tile_columns < columns ? left + tile_columns : columns;
            const int bottom = top + tile_rows < rows ? top + tile_rows : rows;
            for (long column = left; column < right; ++column) {
                for (long row = top; row < bottom; ++row) {
                    out[column * rows + row] = in[row * columns + column];
                }
            }
        }
    }
}
