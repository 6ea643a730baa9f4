/** A line for whoever runs the server. Never pass it a token. */
export const log = (message: string): void => console.error(`bringup: ${message}`);
