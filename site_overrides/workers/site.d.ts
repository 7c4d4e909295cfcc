/** What the build writes in front of offline.js. Files are listed by path, with their digests. */
declare const SITE: {
  build: string;
  shell: Record<string, string>;
  runtime: Record<string, string>;
};
