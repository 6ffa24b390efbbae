// The screen runs beside the client's own interface, through a permission prompt, /model and /clear.
import { expect, test } from 'vitest';
import interactive from '../../rig/scenarios/interactive.mjs';
import { hold } from './support/hold.mjs';
import { billOf, dollars, shownModel } from './support/ledger.mjs';
import { clientTotal, transcriptOf } from './support/records.mjs';
import { onStage, READY, startScreen } from './support/stage.mjs';

test('the screen follows an interactive session', async () => {
  const mapping = hold(interactive, 'mapa', 1);
  await onStage(mapping.scenario, async (rig) => {
    const { ledger } = rig;
    const monitor = await startScreen(rig);
    // A title leaves no reply behind, so it shows only once the client has written its own total.
    const shownFor = (replies) => dollars(billOf(replies.filter(({ actor }) => actor !== 'housekeeping')).total);

    await rig.interactive(['--model', 'sonnet', '--permission-mode', 'default'], async ({ until, type, press }) => {
      await until(READY);
      await type('Run the tests');
      await Promise.all([until(/Do you want to proceed/), mapping.reached()]);
      await monitor.until(/waiting/i, 'mapa', shownModel(ledger, 'main'), shownModel(ledger, 'mapa'), shownFor(ledger));
      const first = await rig.crewtopJson('report');
      expect(first).toMatchObject({ session: { status: 'waiting' }, subagents: [{ status: 'running' }] });
      expect((await rig.crewtopJson('sessions')).sessions).toMatchObject([{ id: first.session.id, status: 'waiting' }]);

      press('Escape');
      await until(/Interrupted/);
      mapping.release();
      await until('Mapped.');
      await monitor.until('idle');

      await type('/model opus');
      if (/Switch model\?/.test(await until(/Switch model\?|Set model to/))) press('Enter');
      await until(/Set model to/);
      await type('Think harder');
      await until('Thought through.');
      await monitor.until('idle', shownModel(ledger, 'switched'), shownFor(ledger));

      const beforeClear = ledger.length;
      await type('/clear');
      await until(/^(?![\s\S]*Thought through)/);
      await type('Start afresh');
      await until('A clean slate.');
      const afresh = await monitor.until('idle', shownFor(ledger.slice(beforeClear)));
      expect(afresh).not.toContain('mapa');
      const second = await rig.crewtopJson('report');
      await type('/exit');
      await until('[exit 0]');

      const sessions = [
        [first.session.id, ledger.slice(0, beforeClear)],
        [second.session.id, ledger.slice(beforeClear)],
      ];
      for (const [id, replies] of sessions) {
        const { total } = billOf(replies);
        expect(clientTotal(transcriptOf(rig.home, id))).toBeCloseTo(total, 6);
        expect((await rig.crewtopJson('report', id)).cost.totalUsd).toBeCloseTo(total, 6);
      }
      await monitor.until('ended', dollars(billOf(ledger.slice(beforeClear)).total));
    });
  });
});
