// One DEFLATE block (RFC 1951) with a Huffman code of its own, in a zlib wrapper (RFC 1950). The
// only repeats that it looks for are runs of zeros. The search for others is most of what zlib and
// libdeflate spend, and among the low bytes of floats it finds next to nothing.
#include "formats/deflate.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/maths.h"

enum {
    END_OF_BLOCK = 256, // after the literals, and before the lengths of repeats
    SYMBOLS = 286,
    MAX_CODE_BITS = 14, // so that four codes and a part of a byte fit in a word
    WORD = 8,
    LEAST_RUN = 2 * WORD,
    MOST_RUN = 32 * WORD,
    SAMPLE_SIZE = 1024, // the code is fitted to one such stretch in every SAMPLE_STEP bytes
    SAMPLE_STEP = 8 * SAMPLE_SIZE
};

typedef struct {
    uint64_t bits[SYMBOLS]; // first bit lowest
    unsigned lengths[SYMBOLS];
    uint64_t spans[SYMBOLS]; // 2 to the length: on x86-64 a product is cheaper than such a shift
} Code;

typedef struct {
    uint8_t *at;
    uint64_t pending;
    unsigned count; // of the pending bits
} BitWriter;

static inline void put_bits(BitWriter *writer, uint64_t bits, unsigned count) {
    writer->pending |= bits << writer->count;
    writer->count += count;
}

static inline void put_symbol(BitWriter *writer, const Code *code, int symbol) {
    put_bits(writer, code->bits[symbol], code->lengths[symbol]);
}

// Leaves fewer than 8 bits pending, and has stored those too. The machine is little-endian.
static inline void flush_bits(BitWriter *writer) {
    memcpy(writer->at, &writer->pending, sizeof writer->pending);
    writer->at += writer->count / 8;
    writer->pending >>= writer->count / 8 * 8;
    writer->count %= 8;
}

static inline bool is_zero_word(const uint8_t *data) {
    uint64_t word;
    memcpy(&word, data, sizeof word);
    return word == 0;
}

// The zeros at the start, in whole words, up to MOST_RUN.
static inline size_t zeros_at(const uint8_t *data, size_t size) {
    size_t run = 0;
    while (run < size && run < MOST_RUN && is_zero_word(data + run))
        run += WORD;
    return run;
}

// A run is one zero, and then a repeat of the byte before.
typedef struct {
    int symbol;
    unsigned extra, extra_bits;
} Repeat;

static inline Repeat repeat_for(size_t run) {
    unsigned length = (unsigned)run - 1 - 3; // the shortest repeat is 3
    unsigned extra_bits = 0;
    while (length >> extra_bits >= 8)
        extra_bits++;
    return (Repeat){.symbol = END_OF_BLOCK + 1 + (int)(4 * extra_bits + (length >> extra_bits)),
                    .extra = length & ((1U << extra_bits) - 1),
                    .extra_bits = extra_bits};
}

static void count_symbols(const uint8_t *data, size_t size, uint32_t counts[SYMBOLS]) {
    for (size_t at = 0; at < size;) {
        size_t run = zeros_at(data + at, size - at);
        if (run >= LEAST_RUN) {
            counts[0]++;
            counts[repeat_for(run).symbol]++;
            at += run;
            continue;
        }
        for (int i = 0; i < WORD; i++)
            counts[data[at++]]++;
    }
}

typedef struct {
    uint32_t weight;
    int symbol, parent;
} Node;

static int compare_leaves(const void *a, const void *b) {
    const Node *first = a, *second = b;
    if (first->weight != second->weight)
        return first->weight < second->weight ? -1 : 1;
    return first->symbol - second->symbol;
}

// Huffman's algorithm with two queues: the sorted leaves, and the branches in the order that they
// are made. Every symbol gets a code, seen or not. Returns the longest.
static int find_lengths(const uint32_t counts[SYMBOLS], unsigned lengths[SYMBOLS]) {
    enum { ROOT = 2 * SYMBOLS - 2 };
    Node nodes[ROOT + 1] = {0};
    for (int i = 0; i < SYMBOLS; i++)
        nodes[i] = (Node){.weight = counts[i] + 1, .symbol = i};
    qsort(nodes, SYMBOLS, sizeof *nodes, compare_leaves);
    int leaf = 0, branch = SYMBOLS;
    for (int made = SYMBOLS; made <= ROOT; made++)
        for (int side = 0; side < 2; side++) {
            bool takes_leaf =
                leaf < SYMBOLS && (branch == made || nodes[leaf].weight <= nodes[branch].weight);
            Node *child = &nodes[takes_leaf ? leaf++ : branch++];
            child->parent = made;
            nodes[made].weight += child->weight;
        }
    uint8_t depths[ROOT + 1] = {0};
    for (int i = ROOT - 1; i >= 0; i--)
        depths[i] = (uint8_t)(depths[nodes[i].parent] + 1);
    for (int i = 0; i < SYMBOLS; i++)
        lengths[nodes[i].symbol] = depths[i];
    return depths[0];
}

static unsigned reversed(unsigned bits, unsigned count) {
    unsigned result = 0;
    for (unsigned i = 0; i < count; i++)
        result = result << 1 | (bits >> i & 1);
    return result;
}

// The canonical code, which its lengths alone define. Halving the counts evens out a long one.
static Code make_code(uint32_t counts[SYMBOLS]) {
    Code code;
    while (find_lengths(counts, code.lengths) > MAX_CODE_BITS)
        for (int i = 0; i < SYMBOLS; i++)
            counts[i] /= 2;
    unsigned next = 0;
    for (unsigned length = 1; length <= MAX_CODE_BITS; length++, next *= 2)
        for (int i = 0; i < SYMBOLS; i++)
            if (code.lengths[i] == length) {
                code.bits[i] = reversed(next++, length);
                code.spans[i] = 1U << length;
            }
    return code;
}

// The lengths of the codes are themselves coded, here each in 4 bits.
static void put_header(BitWriter *writer, const Code *code) {
    put_bits(writer, 0x0178, 16);       // zlib: DEFLATE, at its fastest
    put_bits(writer, 1, 1);             // the last block,
    put_bits(writer, 2, 2);             // with codes of its own
    put_bits(writer, SYMBOLS - 257, 5); // for so many symbols,
    put_bits(writer, 2 - 1, 5);         // two distances,
    put_bits(writer, 19 - 4, 4);        // and all 19 symbols for lengths,
    put_bits(writer, 0, 3 * 3);         // of which the three for repeats are unused
    for (int i = 0; i < 16; i++) {
        flush_bits(writer);
        put_bits(writer, 4, 3);
    }
    for (int i = 0; i < SYMBOLS + 2; i++) {
        put_bits(writer, reversed(i < SYMBOLS ? code->lengths[i] : 1, 4), 4);
        flush_bits(writer);
    }
}

// They are joined first, which need not wait for the writer.
static inline void put_four(BitWriter *writer, const Code *code, const uint8_t *bytes) {
    uint64_t bits = 0;
    unsigned count = 0;
    for (int i = 3; i >= 0; i--) {
        bits = bits * code->spans[bytes[i]] + code->bits[bytes[i]];
        count += code->lengths[bytes[i]];
    }
    put_bits(writer, bits, count);
    flush_bits(writer);
}

// Returns the end of the block.
static uint8_t *put_block(const uint8_t *data, size_t size, const Code *code, uint8_t *out) {
    BitWriter header = {.at = out};
    put_header(&header, code);
    BitWriter writer = header; // whose address goes nowhere, so that it stays in registers
    for (size_t at = 0; at < size;) {
        size_t run = zeros_at(data + at, size - at);
        if (run >= LEAST_RUN) {
            Repeat repeat = repeat_for(run);
            put_symbol(&writer, code, 0);
            put_symbol(&writer, code, repeat.symbol);
            put_bits(&writer, repeat.extra, repeat.extra_bits);
            put_bits(&writer, 0, 1); // a distance of 1
            flush_bits(&writer);
            at += run;
            continue;
        }
        put_four(&writer, code, data + at);
        put_four(&writer, code, data + at + 4);
        at += WORD;
    }
    put_symbol(&writer, code, END_OF_BLOCK);
    flush_bits(&writer);
    return writer.count > 0 ? writer.at + 1 : writer.at;
}

// Adler-32 is a sum of the bytes and a sum of those running sums. Each lane keeps both for every
// LANES-th byte, in stretches too short to overflow.
VECTORISED static uint32_t adler32(const uint8_t *data, size_t size) {
    enum { MODULUS = 65521, LANES = 32, STRETCH = 4096 * LANES };
    uint64_t low = 1, high = 0;
    for (size_t start = 0; start < size; start += STRETCH) {
        size_t count = size - start < STRETCH ? size - start : STRETCH;
        uint32_t sums[LANES] = {0}, sums_of_sums[LANES] = {0};
        for (size_t at = start; at < start + count; at += LANES)
#pragma GCC unroll 1 // or it is unrolled first, and then not vectorised
            for (size_t lane = 0; lane < LANES; lane++) {
                sums[lane] += data[at + lane];
                sums_of_sums[lane] += sums[lane];
            }
        high += count * low;
        for (size_t lane = 0; lane < LANES; lane++) {
            low += sums[lane];
            high += (uint64_t)LANES * sums_of_sums[lane] - lane * sums[lane];
        }
        low %= MODULUS;
        high %= MODULUS;
    }
    return (uint32_t)(high << 16 | low);
}

size_t deflate_quickly(const uint8_t *data, size_t size, uint8_t *out) {
    uint32_t counts[SYMBOLS] = {0};
    for (size_t at = 0; at < size; at += SAMPLE_STEP)
        count_symbols(data + at, size - at < SAMPLE_SIZE ? size - at : SAMPLE_SIZE, counts);
    Code code = make_code(counts);
    uint8_t *end = put_block(data, size, &code, out);
    if ((size_t)(end - out) + sizeof(uint32_t) > deflate_bound(size)) {
        // The samples misled. An even code has at most 9 bits for a byte.
        code = make_code((uint32_t[SYMBOLS]){0});
        end = put_block(data, size, &code, out);
    }
    uint32_t checksum = adler32(data, size);
    for (int shift = 24; shift >= 0; shift -= 8)
        *end++ = (uint8_t)(checksum >> shift);
    return (size_t)(end - out);
}
