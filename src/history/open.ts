// The archive of a client home, with this machine's store and prices.
import { managedPrices } from '../config/effective.ts';
import type { CustomPrices } from '../models/prices.ts';
import type { ClientHome } from '../sources/client-home.ts';
import { readSetup } from '../workspace/setup.ts';
import { Archive } from './archive.ts';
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
  return new Archive(home.projects, store, new EntryPricer(prices, managed));
}
