// The archive of a client home, with this machine's store and prices.

import type { CustomPrices } from '../../client/models/prices.ts';
import { managedPrices } from '../../client/settings/effective.ts';
import { cacheFolder } from '../sources/cache-files.ts';
import type { ClientHome } from '../sources/client-home.ts';
import { readSetup } from '../workspace/setup.ts';
import { HomeHistory } from './home-history.ts';
import { PricedCache } from './priced-cache.ts';
import { EntryPricer } from './pricer.ts';
import { isStoringOff, SessionStore, storeFolder } from './store.ts';

export interface HistoryOptions {
  readonly home: ClientHome;
  readonly prices?: CustomPrices;
}

export function openHistory({ home, prices }: HistoryOptions, env: NodeJS.ProcessEnv): HomeHistory {
  const store = new SessionStore(storeFolder(home, env), !isStoringOff(env));
  // Managed settings are the same in every folder.
  const managed = managedPrices(readSetup(home.config, home));
  const cache = new PricedCache(
    cacheFolder(home.home, 'history', env),
    JSON.stringify([store.folder, prices, managed]),
  );
  return new HomeHistory(home.projects, store, new EntryPricer(prices, managed), cache);
}
