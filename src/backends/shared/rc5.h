/* RC5-32/12/9 for a search of its keys, in the language that C, CUDA and OpenCL C have in common.
 *
 * The includer supplies uint32_t and int64_t, and:
 *   KERNEL_FUNCTION         what makes a function inline, and puts it on the device
 *   UNROLLED                what unrolls the loop after it
 *   rc5_word                32 bits, or a vector of them with a key in each lane
 *   rc5_word_of(value)      a word with that value in all lanes
 *   rc5_rotate(word, bits)  to the left, by the lowest five bits of another word
 *
 * Each step waits for the one before, so `pipes` keys go through side by side. Once the loops are
 * unrolled, the compiler drops what the second cipher word alone needs, and lifts the steps that
 * come before the key's last byte out of the caller's loop. Integer throughput bounds it. */
#ifndef HPCURVE_RC5_H
#define HPCURVE_RC5_H

enum { RC5_SUBKEYS = 26, RC5_KEY_WORDS = 3, RC5_PASSES = 3, RC5_MOST_PIPES = 4 };

struct rc5_pipe {
    rc5_word subkeys[RC5_SUBKEYS], key[RC5_KEY_WORDS];
    rc5_word a, b;
    rc5_word block[2];
};

KERNEL_FUNCTION uint32_t rc5_swap_bytes(uint32_t word)
{
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

/* Each of the `last_bytes` stands in for the last byte of `key`. */
KERNEL_FUNCTION void rc5_load(struct rc5_pipe *pipe, uint32_t first_byte, int64_t key,
                              rc5_word last_bytes, uint32_t left, uint32_t right)
{
    pipe->key[0] = rc5_word_of(rc5_swap_bytes(first_byte << 24 | (uint32_t)(key >> 40)));
    pipe->key[1] = rc5_word_of(rc5_swap_bytes((uint32_t)(key >> 8)));
    pipe->key[2] = last_bytes;
    pipe->a = pipe->b = rc5_word_of(0);
    pipe->block[0] = rc5_word_of(left);
    pipe->block[1] = rc5_word_of(right);
}

/* A subkey is final after the last pass, and goes into the block there and then. */
KERNEL_FUNCTION void rc5_step(struct rc5_pipe *pipe, int pass, int index)
{
    const int part = (pass * RC5_SUBKEYS + index) % RC5_KEY_WORDS;
    const rc5_word subkey = pass == 0 ? rc5_word_of(0xb7e15163U + 0x9e3779b9U * (uint32_t)index)
                                      : pipe->subkeys[index];
    pipe->a = pipe->subkeys[index] = rc5_rotate(subkey + pipe->a + pipe->b, rc5_word_of(3));
    const rc5_word both = pipe->a + pipe->b;
    pipe->b = pipe->key[part] = rc5_rotate(pipe->key[part] + both, both);
    if (pass < RC5_PASSES - 1)
        return;
    const rc5_word own = pipe->block[index % 2];
    const rc5_word other = pipe->block[1 - index % 2];
    pipe->block[index % 2] = (index < 2 ? own : rc5_rotate(own ^ other, other)) + pipe->a;
}

/* Leaves the cipher block in each pipe. */
KERNEL_FUNCTION void rc5_encrypt(struct rc5_pipe *pipes, int count)
{
    UNROLLED
    for (int pass = 0; pass < RC5_PASSES; pass++) {
        UNROLLED
        for (int index = 0; index < RC5_SUBKEYS; index++) {
            UNROLLED
            for (int pipe = 0; pipe < count; pipe++)
                rc5_step(&pipes[pipe], pass, index);
        }
    }
}

#endif
