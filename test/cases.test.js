// The built program on every case in `fixtures/cases`.
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { CASES, layCase, readCase } from './support/scratch.js';

const MILLIONTH = 1e-6;

function listDifferences(want, got, at) {
  const items = want.has ?? want;
  if (!Array.isArray(got) || (want.has ? got.length < items.length : got.length !== items.length)) {
    return [`${at}: want ${items.length} items, got ${JSON.stringify(got)}`];
  }
  const left = [...got];
  return items.flatMap((item) => {
    const tried = left.map((other) => differences(item, other, `${at}[]`));
    const nearest = tried.reduce((best, found, index) => (found.length < tried[best].length ? index : best), 0);
    left.splice(nearest, 1);
    return tried[nearest];
  });
}

function matches(want, got) {
  if (typeof want === 'number') return typeof got === 'number' && Math.abs(got - want) <= MILLIONTH;
  const pattern = typeof want === 'string' && /^\/(.+)\/$/.exec(want)?.[1];
  return pattern ? typeof got === 'string' && new RegExp(pattern).test(got) : got === want;
}

function differences(want, got, at = '') {
  if (Array.isArray(want) || want?.has) return listDifferences(want, got, at);
  if (want && typeof want === 'object') {
    return Object.entries(want).flatMap(([key, value]) => differences(value, got?.[key], `${at}.${key}`));
  }
  return matches(want, got) ? [] : [`${at}: want ${JSON.stringify(want)}, got ${JSON.stringify(got)}`];
}

function expectFindings(expect, want, findings) {
  expect(findings.filter(({ message, evidence, fix }) => !message || !evidence || !fix)).toEqual([]);
  if (!want) return;
  for (const [code, count] of Object.entries(want)) {
    const seen = findings.filter((finding) => finding.code === code).length;
    if (count === '+') expect(seen, code).toBeGreaterThan(0);
    else expect(seen, code).toBe(count);
  }
  // Most cases were not labelled for `check-failed`, so it counts only where a check lists it.
  const falseAlarms = findings.filter(
    ({ code, severity }) => severity !== 'info' && code !== 'check-failed' && !(code in want),
  );
  expect(falseAlarms).toEqual([]);
}

function expectBalanced(expect, { totalUsd, byRole, byModel }) {
  for (const parts of [Object.values(byRole), Object.values(byModel)]) {
    expect(parts.filter((usd) => usd < 0)).toEqual([]);
    expect(parts.reduce((a, b) => a + b, 0)).toBeCloseTo(totalUsd, 6);
  }
}

async function verify(name, check, { expect, onTestFinished }) {
  const home = layCase(name, { ...check, onTestFinished });
  const args = check.args.map((arg) => arg.replace('$CASE', home.root));
  const input = check.stdin && fs.readFileSync(join(home.root, check.stdin));
  const { status, stdout, stderr } = await home.run(args, { input });

  const said = stdout + stderr;
  expect(status, said).toBe(check.exit ?? 0);
  if (check.says) expect(said).toMatch(new RegExp(check.says, 'is'));
  if (check.saysNot) expect(said).not.toMatch(new RegExp(check.saysNot, 's'));
  if (!args.includes('--json')) return;

  const json = JSON.parse(stdout);
  expect(differences({ schemaVersion: 1, ...check.expect }, json)).toEqual([]);
  if (args[0] === 'report' || args[0] === 'doctor') expectFindings(expect, check.findings, json.findings);
  if (args[0] === 'report') expectBalanced(expect, json.cost);
}

const names = fs.readdirSync(CASES).filter((name) => fs.existsSync(join(CASES, name, 'case.json')));

describe.concurrent.each(names)('%s', (name) => {
  for (const check of readCase(name).checks) {
    test(`${check.args[0]}: ${check.name}`, (context) => verify(name, check, context));
  }
});
