/** BRINGUP_FUZZ multiplies the rounds of every seeded test; BRINGUP_SEED picks other inputs. */
export const rounds = (quick) => quick * Number(process.env.BRINGUP_FUZZ ?? 1);

/** A seeded source of choices, so that a failure repeats. */
export function seeded(seed = Number(process.env.BRINGUP_SEED ?? 1)) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];
  const bytes = (length) => Buffer.from(Array.from({ length }, () => below(256)));

  /** A copy with a few spans removed, repeated, overwritten or replaced by one of `tokens`. */
  const mutate = (sample, tokens = ['\n', ' ', '\0']) => {
    let data = Buffer.from(sample);
    for (let edits = 1 + below(4); edits > 0; edits--) {
      const start = below(data.length + 1);
      const span = data.subarray(start, start + below(12));
      const middle = pick([[], [span, span], [bytes(span.length)], [Buffer.from(pick(tokens)), span]]);
      data = Buffer.concat([data.subarray(0, start), ...middle, data.subarray(start + span.length)]);
    }
    return data;
  };
  return { below, pick, bytes, mutate };
}
