// Loaded ahead of the launcher in a rehearsal. As it ends, it saves all that V8 has compiled of the main bundle.
const { writeFileSync } = require('node:fs');
const vm = require('node:vm');

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    if (!options.filename.endsWith('main.js')) return;
    process.on('exit', () => writeFileSync(process.env.BYTECODE_FILE, this.createCachedData()));
  }
};
