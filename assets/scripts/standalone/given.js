// The settings in the address, as they were typed. Only Python can say whether they are legal.
export const host = document.querySelector("#host").dataset;

const pairs = [...new URLSearchParams(location.search)].map(([name, text]) => [name.toLowerCase(), text]);
export const given = Object.fromEntries(pairs.filter(([name]) => JSON.parse(host.settings).includes(name)));
export const isYes = (text = "") => JSON.parse(host.yes).includes(text.trim().toLowerCase());
