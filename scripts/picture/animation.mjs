// Shots as one looping SVG. Each shape is written once, and CSS alone says when it shows, as GitHub runs no script.
import { cellsOf, INK, PAPER } from './cells.mjs';
import { CELL, shapesOf } from './shapes.mjs';

const MARGIN = 12;
const FONTS = "ui-monospace,'SF Mono',Menlo,Consolas,'DejaVu Sans Mono',monospace";

/** Shapes that show in the same shots, under a key with a 1 or a 0 for each shot. */
function groupsOf(shapesByShot) {
  const shots = shapesByShot.map((shapes) => new Set(shapes));
  const groups = new Map();
  for (const shape of new Set(shapesByShot.flat())) {
    const showing = shots.map((shot) => Number(shot.has(shape))).join('');
    groups.set(showing, [...(groups.get(showing) ?? []), shape]);
  }
  return groups;
}

function keyframes(showing, shots, length) {
  const stops = shots.flatMap(({ at }, index) =>
    showing[index] === showing[index - 1]
      ? []
      : `${Number(((100 * at) / length).toFixed(2))}%{opacity:${showing[index]}}`,
  );
  return `${stops.join('')}to{opacity:${showing.at(-1)}}`;
}

/** `still` is the shot that the loop opens on, and the only one without animation or with reduced motion. */
export function animation(shots, { columns, rows, still, holdMs, title }) {
  const length = Math.round(shots.at(-1).at + holdMs);
  const drawn = shots.map(({ text }) => shapesOf(cellsOf(text)));
  const groups = [0, 1].flatMap((layer) => [...groupsOf(drawn.map((layers) => layers[layer]))]);

  const rules = [];
  const body = groups.map(([showing, shapes], index) => {
    if (!showing.includes('0')) return shapes.join('');
    rules.push(`#s${index}{animation-name:s${index}}@keyframes s${index}{${keyframes(showing, shots, length)}}`);
    return `<g id="s${index}"${showing[shots.indexOf(still)] === '1' ? '' : ' opacity="0"'}>${shapes.join('')}</g>`;
  });

  const [width, height] = [columns * CELL.width + 2 * MARGIN, rows * CELL.height + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>g[id]{animation:${length}ms step-end -${Math.ceil(still.at)}ms infinite}`,
    '@media (prefers-reduced-motion:reduce){g[id]{animation-duration:0s;animation-iteration-count:0}}',
    ...rules,
    '</style>',
    `<rect width="${width}" height="${height}" rx="8" fill="${PAPER}"/>`,
    `<g transform="translate(${MARGIN} ${MARGIN})" fill="${INK}" font-family="${FONTS}" font-size="${CELL.fontSize}">`,
    ...body,
    '</g></svg>\n',
  ].join('\n');
}
