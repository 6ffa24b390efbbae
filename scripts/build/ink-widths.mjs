// Stands in for string-width inside Ink, which measures each row by grapheme, several times a frame.
import { stripVTControlCharacters } from 'node:util';
import { widthOf } from '../../src/basics/width.ts';

export default (text) => widthOf(text.length > 1 ? stripVTControlCharacters(text) : text);
