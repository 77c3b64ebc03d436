/** Where the app's parts are, from its own folder. The build writes the script. */
export const BUILT: {
  runtime: string;
  library: string;
  numpy: string;
  game: string;
  kernel: string;
  bytesToStart: number;
};

declare global {
  const VERSION: string;
  const FILES: Record<string, string>;
}
