"""The one raw CUDA kernel. Everything else on the card is written against an array namespace."""

KERNEL_NAME = "measure_pairs"

KERNEL_SOURCE = r"""
// One row of `Batch.layout`.
struct Cloud {
    long long first_sample, first_pair, first_row, points, columns, delay, skip, block_size, blocks;
};

// The signal is dealt into `skip` phases of `columns` samples, so neighbouring threads read neighbouring
// addresses. The sum runs in the CPU's order, and the intrinsics forbid fusing: the bits are the CPU's.
__device__ double squared_distance(const double* signal, const Cloud& cloud, int u, int v) {
    const long long phase_step = cloud.delay % cloud.skip;
    const long long step = phase_step * cloud.columns + cloud.delay / cloud.skip;
    long long phase = 0;
    double total = 0.0;
    for (int block = 0; block < cloud.blocks; ++block) {
        double sum = 0.0;
        for (int k = 0; k < cloud.block_size; ++k) {
            const double difference = signal[u] - signal[v];
            sum = __dadd_rn(sum, __dmul_rn(difference, difference));
            signal += step;
            phase += phase_step;
            if (phase >= cloud.skip) {
                phase -= cloud.skip;
                signal -= cloud.skip * cloud.columns - 1;
            }
        }
        total = __dadd_rn(total, sum);
    }
    return total;
}

// A block of threads takes one point u of one cloud, and its pairs with all later points.
extern "C" __global__ void measure_pairs(
    const double* samples, const Cloud* layout, const unsigned short* row_owners, long long most_points,
    double* squares, unsigned int* edges, unsigned short* owners, unsigned long long* eccentricities
) {
    const unsigned short owner = row_owners[blockIdx.x];
    const Cloud cloud = layout[owner];
    const long long u = blockIdx.x - cloud.first_row;
    const long long before = cloud.first_pair + u * (2 * cloud.points - u - 1) / 2 - (u + 1);
    // Doubles that are not negative order as their bits do, so an integer maximum serves.
    unsigned long long* eccentricity = eccentricities + owner * most_points;
    unsigned long long furthest = 0;
    for (long long v = u + 1 + threadIdx.x; v < cloud.points; v += blockDim.x) {
        const double square = squared_distance(samples + cloud.first_sample, cloud, u, v);
        const unsigned long long bits = __double_as_longlong(square);
        squares[before + v] = square;
        edges[before + v] = u << 16 | v;
        owners[before + v] = owner;
        atomicMax(eccentricity + v, bits);
        if (bits > furthest) furthest = bits;
    }
    if (furthest) atomicMax(eccentricity + u, furthest);
}
"""
