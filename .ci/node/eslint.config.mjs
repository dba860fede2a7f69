import js from "@eslint/js";

// tsc knows the globals, and so is the one to find undefined names.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error" } }];
