import { createContext, use } from 'react';

/** Set by whatever narrows the room: the app, a panel, a section. */
export const WidthContext = createContext(80);

/** The cells that a line may take here. */
export const useWidth = (): number => use(WidthContext);
