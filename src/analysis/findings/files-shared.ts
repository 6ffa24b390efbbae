// Two sessions that edit one file at once: each may overwrite or undo the other's work.
import { relative } from 'node:path';
import { label } from '../../basics/excerpt.ts';
import { counted, shortId, some } from '../../basics/figures.ts';
import type { RunCheck } from './finding.ts';

export const filesShared: RunCheck = ({ sharedFiles = [], show, quote }) =>
  sharedFiles.map(({ sessionId, name, project, paths, at }) => {
    const id = label(shortId(sessionId));
    const files = some(paths.map((path) => show(relative(project, path))));
    return {
      subject: sessionId,
      message: `Another live session has edited ${files} too.`,
      evidence: `Session ${id}${name ? ` (${quote(name)})` : ''} and this one both edited ${counted(paths.length, 'file')} of this checkout while both were running.`,
      fix: `Look at git diff for lost or mixed changes, and at the other session with: crewtop ${id}. To keep sessions apart, start each with claude --worktree.`,
      at,
    };
  });
