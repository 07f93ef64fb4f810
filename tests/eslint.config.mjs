import js from "@eslint/js";

const readOnly = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { languageOptions: { globals: readOnly("Buffer console process URL") } },
  {
    files: ["tests/web/*"], // some of whose functions run in the page
    languageOptions: {
      globals: readOnly(
        "document Event HTMLCanvasElement performance requestAnimationFrame WebGL2RenderingContext",
      ),
    },
  },
  {
    files: ["src/web/*.js"], // which become one script, and whose names the type checker follows
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off" },
  },
];
