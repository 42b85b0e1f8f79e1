import { defineConfig } from "vite";

// The names carry no hash, so that a rebuild changes files in place. The server forbids caching.
export default defineConfig({
  build: {
    outDir: "../internal/studio/page",
    emptyOutDir: true,
    target: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: false,
    chunkSizeWarningLimit: 600,
    license: { fileName: "licenses.md" },
    rolldownOptions: { output: { entryFileNames: "studio.js", assetFileNames: "studio[extname]" } },
  },
});
