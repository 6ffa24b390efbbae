export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** Takes the measures in turns, so that a busy moment costs them alike. Gives each one's median, less a first warm-up. */
export async function inTurns(rounds, measures) {
  const samples = measures.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, measure] of measures.entries()) samples[index].push(await measure());
  }
  return samples.map((values) => percentile(values.slice(1), 0.5));
}

const inWords = (value, unit) => `${Number(value.toFixed(value < 10 ? 2 : 0))}${unit}`;

/** A row of the table, for a figure that must stay under a limit. */
export const under = (work, value, limit, unit, note) => ({
  work,
  measured: inWords(value, unit) + (note ? ` (${note})` : ''),
  target: `under ${inWords(limit, unit)}`,
  met: value < limit,
});

/** A row for delays whose 95th percentile must stay under a limit. */
export const delayRow = (work, delays, limit) => ({
  ...under(work, percentile(delays, 0.95), limit, ' ms', `median ${inWords(percentile(delays, 0.5), ' ms')}`),
  target: `p95 under ${limit} ms`,
});

/** A row for a figure that has no target. */
export const noted = (work, value, unit, note) => ({
  work,
  measured: under(work, value, 0, unit, note).measured,
  target: 'none',
});

/** A row for a time that is held against another. Without a `factor` it has no target. */
export const against = (work, ms, factor, other, otherMs) => ({
  work,
  measured: `${(ms / otherMs).toFixed(2)} × (${inWords(ms, ' ms')} to ${inWords(otherMs, ' ms')})`,
  target: factor ? `at most ${factor} × ${other}` : `none, against ${other}`,
  met: factor && ms <= factor * otherMs,
});
