// The bundler gathers a page's imported styles into one file beside its script.
declare module '*.css';
