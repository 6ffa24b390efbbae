import { describe, expect, test } from 'vitest';
import { clipboard, notification } from '../../src/screen/escapes.ts';

describe('escapes', () => {
  test('a notification is a bell and OSC 9, and its text cannot end it early', () => {
    expect(notification('a\u0007b;c\u001b\\', {})).toBe('\u0007\u001b]9;crewtop: a b,c \\\u0007');
  });

  test('terminals that speak OSC 777 get that', () => {
    expect(notification('hi', { TERM: 'foot' })).toBe('\u0007\u001b]777;notify;crewtop;hi\u0007');
  });

  test('inside tmux it is wrapped to pass through, and the bell is not', () => {
    expect(notification('hi', { TMUX: '1' })).toBe('\u0007\u001bPtmux;\u001b\u001b]9;crewtop: hi\u0007\u001b\\');
  });

  test('the clipboard gets base64', () => {
    expect(clipboard('añ')).toBe('\u001b]52;c;YcOx\u0007');
  });
});
