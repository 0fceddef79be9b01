// The entry for a bundler's development server. Vite 7 copies a package with a .js entry into its cache, away from
// the module and the worker that it loads by their addresses. It serves a package with any other entry in place.

export * from "./index.js";
