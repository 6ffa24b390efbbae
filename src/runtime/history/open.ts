// The history of the client homes that were asked for, with this machine's store and prices.

import type { CustomPrices } from '../../client/models/prices.ts';
import { managedPrices } from '../../client/settings/effective.ts';
import { cacheFolder } from '../sources/cache-files.ts';
import { type ClientHome, everyHome, type Homes } from '../sources/client-home.ts';
import { readSetup } from '../workspace/setup.ts';
import type { Spending } from './history.ts';
import { HomeHistory, type UpdateOptions } from './home-history.ts';
import { PricedCache } from './priced-cache.ts';
import { EntryPricer } from './pricer.ts';
import { fullestOfEach } from './spending.ts';
import { isStoringOff, SessionStore } from './store.ts';
import { earlierStoreFolders, storeFolder } from './store-folders.ts';

export interface HistoryOptions extends Homes {
  readonly prices?: CustomPrices;
}

export interface OpenHistory {
  /** Brings each home's store up to date. A session that is in two homes counts once. */
  update(options?: UpdateOptions): Promise<Spending>;
  isAllStored(): boolean;
}

/** Managed settings are the same in every folder and for every home. */
export const managedPricesOf = ({ home }: Homes): CustomPrices | undefined =>
  managedPrices(readSetup(home.config, home));

export function openHistory(options: HistoryOptions, env: NodeJS.ProcessEnv): OpenHistory {
  const { prices } = options;
  const managed = managedPricesOf(options);
  const pricer = new EntryPricer(prices, managed);
  const historyOfHome = (home: ClientHome) => {
    const store = new SessionStore(storeFolder(home, env), earlierStoreFolders(home, env), !isStoringOff(env));
    const key = JSON.stringify([store.folder, prices, managed]);
    return new HomeHistory(home.projects, store, pricer, new PricedCache(cacheFolder(home.home, 'history', env), key));
  };
  const histories = everyHome(options).map(historyOfHome);
  return {
    async update(how) {
      const parts = [];
      for (const history of histories) parts.push(await history.update(how));
      return {
        sessions: fullestOfEach(parts.flatMap(({ sessions }) => sessions)),
        problems: parts.flatMap(({ problems }) => problems),
        hasCustomPrices: pricer.isCustom,
      };
    },
    isAllStored: () => histories.every(({ isAllStored }) => isAllStored),
  };
}
