// How the bundler hands over files that are not code.
declare module "*.gz" {
  const base64: string;
  export default base64;
}
declare module "*.txt" {
  const text: string;
  export default text;
}
declare module "*.md" {
  const text: string;
  export default text;
}
declare module "*.html" {
  const text: string;
  export default text;
}
