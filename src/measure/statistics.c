#include "measure/statistics.h"

enum { SWEEPS = 1500 };

// Hoare's selection.
float quantile_of(float *values, int count, double share) {
    if (count == 0)
        return 0;
    int rank = min_int((int)(share * count), count - 1);
    int low = 0, high = count - 1;
    while (low < high) {
        float pivot = values[rank];
        int left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left > right)
                break;
            float swapped = values[left];
            values[left++] = values[right];
            values[right--] = swapped;
        }
        if (right < rank)
            low = left;
        if (rank < left)
            high = right;
    }
    return values[rank];
}

// The Cornish-Fisher series about the normal distribution's 1.96.
double student_95(double freedom) {
    double inverse = 1 / fmax(freedom, 3);
    return 1.95996 +
           inverse * (2.37227 + inverse * (2.82250 + inverse * (2.55585 + inverse * 1.59)));
}

void symmetric_axes(Symmetric matrix, Xy axes[2]) {
    double angle = atan2(2 * matrix.xy, matrix.xx - matrix.yy) / 2;
    axes[0] = (Xy){cos(angle), sin(angle)};
    axes[1] = (Xy){-axes[0].y, axes[0].x};
}

Xy symmetric_solve(Symmetric matrix, Xy v) {
    Xy axes[2], solution = {0};
    symmetric_axes(matrix, axes);
    for (int i = 0; i < 2; i++) {
        double eigenvalue = symmetric_along(matrix, axes[i]);
        if (!(eigenvalue > 1e-10 * (matrix.xx + matrix.yy)))
            continue;
        double along = xy_dot(axes[i], v) / eigenvalue;
        solution = xy_add(solution, xy_scale(axes[i], along));
    }
    return solution;
}

// Welford's update, which loses no digits to a distant origin.
void moments_add(Moments *moments, Xy at, double height_m, double weight) {
    if (weight <= 0)
        return;
    double share = weight / (moments->weight + weight);
    double joint = moments->weight * share;
    Xy away = xy_sub(at, moments->centre);
    double above_m = height_m - moments->mean_m;
    symmetric_add(&moments->spread, away, away, joint);
    moments->with_height.x += joint * away.x * above_m;
    moments->with_height.y += joint * away.y * above_m;
    moments->centre.x += share * away.x;
    moments->centre.y += share * away.y;
    moments->mean_m += share * above_m;
    moments->weight += weight;
}

Plane moments_plane(const Moments *moments) {
    Xy rise = symmetric_solve(moments->spread, moments->with_height);
    return (Plane){.origin_m = moments->mean_m - xy_dot(rise, moments->centre),
                   .per_col_m = rise.x,
                   .per_row_m = rise.y};
}

void normal_add(NormalEquations *normal, const double *terms, double value, double weight) {
    for (int i = 0; i < normal->count; i++) {
        normal->right[i] += weight * terms[i] * value;
        for (int k = 0; k < normal->count; k++)
            normal->matrix[i][k] += weight * terms[i] * terms[k];
    }
}

// Coordinate descent: each unknown in turn takes its best value, or 0.
void normal_solve_nonnegative(const NormalEquations *normal, double *solution) {
    memset(solution, 0, (size_t)normal->count * sizeof *solution);
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int i = 0; i < normal->count; i++) {
            double residual = normal->right[i];
            for (int k = 0; k < normal->count; k++)
                residual -= normal->matrix[i][k] * solution[k];
            if (normal->matrix[i][i] > 0)
                solution[i] = fmax(solution[i] + residual / normal->matrix[i][i], 0);
        }
}

// With the Cholesky factor L of the matrix, it is the squared length of the x that has L x =
// factors.
double normal_variance_of(const NormalEquations *normal, const double *solution,
                          const double *factors) {
    int used[MAX_UNKNOWNS], count = 0;
    for (int i = 0; i < normal->count; i++)
        if (solution[i] > 0)
            used[count++] = i;
    double lower[MAX_UNKNOWNS][MAX_UNKNOWNS], x[MAX_UNKNOWNS], variance = 0;
    for (int i = 0; i < count; i++) {
        const double *row = normal->matrix[used[i]];
        double diagonal = row[used[i]];
        x[i] = factors[used[i]];
        for (int k = 0; k < i; k++) {
            double term = row[used[k]];
            for (int j = 0; j < k; j++)
                term -= lower[i][j] * lower[k][j];
            lower[i][k] = term / lower[k][k];
            diagonal -= lower[i][k] * lower[i][k];
            x[i] -= lower[i][k] * x[k];
        }
        lower[i][i] = sqrt(fmax(diagonal, 1e-9 * row[used[i]]));
        x[i] /= lower[i][i];
        variance += x[i] * x[i];
    }
    return variance;
}
