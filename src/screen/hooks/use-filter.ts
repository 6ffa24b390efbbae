import { useState } from 'react';
import { type Line, line, span } from '../text/line.ts';
import { useKeys } from './use-keys.tsx';

export interface Filter {
  readonly text: string;
  /** For the panel's title. Empty while there is no filter. */
  readonly label: Line;
  /** What an empty list says while there is a filter. */
  readonly noMatch: string | undefined;
  /** Whether `words` hold every word of the filter, in any case. */
  matches(words: string): boolean;
}

/** `/` starts typing, any key that is not text ends it, and Esc clears the filter. */
export function useFilter(): Filter {
  const [text, setText] = useState('');
  const [isTyping, setIsTyping] = useState(false);
  useKeys({
    filter: !isTyping && (() => setIsTyping(true)),
    clearFilter: (isTyping || text !== '') && (() => setText('')),
    type:
      isTyping &&
      ((key) => {
        const isText = key === 'backspace' || [...key].length === 1;
        if (isText) setText(key === 'backspace' ? [...text].slice(0, -1).join('') : text + key);
        else setIsTyping(false);
        return isText;
      }),
  });
  const wanted = text.toLowerCase().split(' ');
  return {
    text,
    label: line((isTyping || text !== '') && `/${text}`, isTyping && span(' ', { inverse: true })),
    noMatch: text ? `Nothing matches "${text}".` : undefined,
    matches(words) {
      const lowered = words.toLowerCase();
      return wanted.every((word) => lowered.includes(word));
    },
  };
}
