// The archive of a client home, with this machine's store and prices.

import type { CustomPrices } from '../../client/models/prices.ts';
import { managedPrices } from '../../client/settings/effective.ts';
import { cacheFolder } from '../sources/cache-files.ts';
import type { ClientHome } from '../sources/client-home.ts';
import { readSetup } from '../workspace/setup.ts';
import { Archive } from './archive.ts';
import { PricedCache } from './priced-cache.ts';
import { EntryPricer } from './pricer.ts';
import { isStoringOff, Store, storeFolder } from './store.ts';

export interface ArchiveOptions {
  readonly home: ClientHome;
  readonly prices?: CustomPrices;
}

export function openArchive({ home, prices }: ArchiveOptions, env: NodeJS.ProcessEnv): Archive {
  const store = new Store(storeFolder(home, env), !isStoringOff(env));
  // Managed settings are the same in every folder.
  const managed = managedPrices(readSetup(home.config, home));
  const cache = new PricedCache(
    cacheFolder(home.home, 'history', env),
    JSON.stringify([store.folder, prices, managed]),
  );
  return new Archive(home.projects, store, new EntryPricer(prices, managed), cache);
}
