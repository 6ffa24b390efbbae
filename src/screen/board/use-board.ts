import { useEffect, useState } from 'react';
import type { Board } from '../../runtime/monitor/board.ts';
import type { Listing } from '../../runtime/monitor/listing.ts';
import { useIsActive } from '../hooks/use-keys.tsx';
import { useScreen } from '../hooks/use-screen.ts';

/** The host's board and its rows. It is kept up to date only while its view is in sight, and has no rows until it has looked. */
export function useBoard(): { board: Board | undefined; listings: readonly Listing[] | undefined } {
  const { host } = useScreen();
  const isActive = useIsActive();
  const [board] = useState(() => host.openBoard?.());
  const [listings, setListings] = useState(board?.listings.length ? board.listings : undefined);
  useEffect(() => {
    if (!board || !isActive) return;
    board.start(() => setListings(board.listings));
    setListings(board.listings);
    return () => board.stop();
  }, [board, isActive]);
  return { board, listings };
}
