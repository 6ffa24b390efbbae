// Loaded ahead of the launcher. When the command ends, it saves all that V8 has compiled of each bundle.
const { writeFileSync } = require('node:fs');
const vm = require('node:vm');
const { crc32 } = require('node:zlib');

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    process.on('exit', () => {
      const bytecode = this.createCachedData();
      const checksum = Buffer.alloc(4);
      checksum.writeUInt32LE(crc32(bytecode, crc32(source)));
      const file = `${options.filename}.${process.version}-${process.platform}-${process.arch}`;
      writeFileSync(file, Buffer.concat([bytecode, checksum]));
    });
  }
};
