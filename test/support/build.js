// Some tests run the built program, which must be the one that the source gives now.
export default async function build() {
  await import('../../scripts/build.mjs');
}
