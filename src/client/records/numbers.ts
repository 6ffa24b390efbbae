// A figure past these limits is damage. Taking it would make every sum infinite.
import * as z from 'zod/mini';

const MOST_TOKENS = 1e12;
const MOST_DOLLARS = 1e9;

const upTo = (limit: number) => z.custom<number>((value) => typeof value === 'number' && value >= 0 && value <= limit);

export const plausibleCount = upTo(MOST_TOKENS);
export const plausibleUsd = upTo(MOST_DOLLARS);
