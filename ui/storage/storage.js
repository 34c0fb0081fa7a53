// Keeps the workspace in this browser's IndexedDB.
//
//   sheets  key -> a table's JSON, written once however many snapshots name it
//   tabs    tab -> the snapshot that tab last showed, for reloads
//   shelf   id  -> the latest snapshot of each of the user's own tables
//
// A snapshot is {id, state, keys, title, rows, own, language, tab, time}.

const STORES = ["sheets", "tabs", "shelf"];
const TABS_KEPT = 16;
const TAB_KEY = "splitlens-tab";

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const newestFirst = (snapshots) => snapshots.sort((a, b) => b.time - a.time);
const tableOf = (snapshot) => snapshot.keys.join();

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function transact(mode, work) {
  const opening = indexedDB.open("splitlens", 1);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  const database = await result(opening);
  const transaction = database.transaction(STORES, mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
  database.close(); // takes effect when the transaction ends
  return (await Promise.all([work(stores), committed]))[0];
}

async function withSheets(stores, snapshot) {
  const texts = await Promise.all(snapshot.keys.map((key) => result(stores.sheets.get(key))));
  return { ...snapshot, sheets: Object.fromEntries(snapshot.keys.map((key, i) => [key, texts[i]])) };
}

async function sweep(stores) {
  const tabs = newestFirst(await result(stores.tabs.getAll()));
  for (const old of tabs.splice(TABS_KEPT)) stores.tabs.delete(old.tab);
  const used = new Set([...tabs, ...(await result(stores.shelf.getAll()))].flatMap((kept) => kept.keys));
  for (const key of await result(stores.sheets.getAllKeys())) if (!used.has(key)) stores.sheets.delete(key);
}

// One for the life of the document, while Streamlit mounts and unmounts the components that use it.
class Keeper {
  queue = Promise.resolve();
  waiting = 0;
  serial = 0;
  failed = false;
  places = new Map(); // the server's id of a table -> its id on the shelf, and the table last seen there
  channel = new BroadcastChannel("splitlens");
  report = () => {};
  onShelfChange = () => {};

  constructor() {
    this.channel.onmessage = ({ data }) => (data === "forget" ? this.startAfresh() : this.onShelfChange());
    // A restarted server starts no session until the next click, and that click would be lost to restoring.
    const app = document.querySelector(".stApp");
    new MutationObserver(() => {
      if (app.dataset.testConnectionState === "CONNECTED") this.report("reconnected", true);
    }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  }

  // Jobs run in order, one at a time. The page's data-storage attribute tells whether any is left.
  run(job) {
    this.waiting += 1;
    this.showStatus();
    this.queue = this.queue
      .then(() => this.forgotten || job())
      .catch(() => this.setFailed(true))
      .finally(() => {
        this.waiting -= 1;
        this.showStatus();
      });
  }

  // Only a change is reported: each report reruns the page, which saves again.
  setFailed(now) {
    if (now !== this.failed) this.report("failed", { now });
    this.failed = now;
  }

  showStatus() {
    const busy = this.waiting || this.restoring || this.forgotten;
    document.documentElement.dataset.storage = busy ? "busy" : "idle";
  }

  receive(message) {
    if (message.session !== this.session) Object.assign(this, { session: message.session, serial: 0, failed: false });
    if (message.serial <= this.serial) return;
    this.serial = message.serial;
    this.restoring = message.restore;
    this.run(() => {
      if (message.forget) return this.forget();
      if (message.restore) return this.restore();
      return message.snapshot && this.save(message.snapshot, message.sheets);
    });
  }

  identify() {
    if (this.tab) return;
    // A duplicated tab inherits sessionStorage, so only a reload keeps its name.
    this.parent = sessionStorage.getItem(TAB_KEY);
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    this.tab = (reloaded && this.parent) || randomId();
    sessionStorage.setItem(TAB_KEY, this.tab);
    navigator.locks?.request(this.tab, () => new Promise(() => {})); // held until the tab closes
  }

  async restore() {
    this.identify();
    const snapshot = await transact("readonly", async (stores) => {
      const tabs = newestFirst(await result(stores.tabs.getAll()));
      const of = (tab) => tabs.find((kept) => kept.tab === tab);
      const found = of(this.tab) ?? of(this.parent) ?? tabs[0];
      return found && withSheets(stores, found);
    });
    this.report("restored", this.adopt(snapshot));
  }

  adopt(snapshot) {
    if (snapshot) this.places.set(snapshot.id, { id: snapshot.id, table: tableOf(snapshot) });
    return { snapshot: snapshot ?? null };
  }

  async save(snapshot, sheets) {
    const openTabs = (await navigator.locks?.query())?.held.map((lock) => lock.name);
    const known = this.places.get(snapshot.id) ?? { id: snapshot.id };
    const saved = await transact("readwrite", async (stores) => {
      for (const [key, text] of Object.entries(sheets)) stores.sheets.put(text, key);
      const held = await result(stores.sheets.getAllKeys());
      if (!snapshot.keys.every((key) => held.includes(key))) return null;
      const mine = { ...snapshot, id: known.id, tab: this.tab, time: Date.now() };
      if (mine.own) await this.shelve(stores, mine, known, openTabs);
      stores.tabs.put(mine, this.tab);
      await sweep(stores);
      return mine;
    });
    if (!saved) return this.failed || this.report("missing", true);
    this.setFailed(false);
    this.places.set(snapshot.id, { id: saved.id, table: tableOf(saved) });
    this.announce();
  }

  // A table is replaced only by an edit of itself, and only if no other open tab is working on it.
  // Otherwise this tab's version gets a place of its own.
  async shelve(stores, mine, known, openTabs) {
    const shelved = await result(stores.shelf.get(mine.id));
    let owner = this.tab;
    if (shelved && tableOf(shelved) === tableOf(mine)) owner = shelved.tab;
    else if (shelved) {
      const inUse = shelved.tab !== this.tab && (openTabs?.includes(shelved.tab) ?? true);
      if (inUse || tableOf(shelved) !== known.table) mine.id = randomId();
    }
    stores.shelf.put({ ...mine, tab: owner }, mine.id);
  }

  announce() {
    this.onShelfChange();
    this.channel.postMessage("saved");
  }

  async remove(id) {
    await transact("readwrite", async (stores) => {
      stores.shelf.delete(id);
      for (const kept of await result(stores.tabs.getAll())) if (kept.id === id) stores.tabs.delete(kept.tab);
      await sweep(stores);
    });
    this.announce();
  }

  async forget() {
    this.channel.postMessage("forget");
    await this.startAfresh();
  }

  // Every tab erases after its own last write, then reloads, which also ends its session on the server.
  async startAfresh() {
    this.forgotten = true;
    this.showStatus();
    try {
      await result(indexedDB.deleteDatabase("splitlens"));
      sessionStorage.removeItem(TAB_KEY);
    } finally {
      location.reload();
    }
  }
}

function element(tag, className, text, onclick) {
  return Object.assign(document.createElement(tag), { className, textContent: text ?? "", onclick });
}

function shelfRow(keeper, snapshot, { labels, language, current }, open) {
  const when = new Date(snapshot.time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const size = labels.rows.replace("#", snapshot.rows.toLocaleString(language));
  const about = element("div", "about");
  about.append(element("strong", "", snapshot.title), element("small", "", `${size} · ${when}`));
  const row = element("li", "");
  row.append(about);
  if (snapshot.id === (keeper.places.get(current)?.id ?? current) && snapshot.own) {
    row.append(element("small", "", labels.current));
    return row;
  }
  const remove = element("button", "quiet", labels.remove, () => {
    remove.textContent = labels.confirm;
    // The second half of a double click is no confirmation.
    remove.onclick = (event) => event.detail < 2 && keeper.run(() => keeper.remove(snapshot.id));
  });
  row.append(element("button", "", labels.open, () => open(snapshot)), remove);
  return row;
}

function showShelf(keeper, { data, parentElement, setTriggerValue }) {
  const open = (snapshot) =>
    keeper.run(async () => {
      const whole = await transact("readonly", (stores) => withSheets(stores, snapshot));
      setTriggerValue("opened", keeper.adopt(whole));
    });
  keeper.onShelfChange = () =>
    keeper.run(async () => {
      const shelved = newestFirst(await transact("readonly", (stores) => result(stores.shelf.getAll())));
      const rows = shelved.map((snapshot) => shelfRow(keeper, snapshot, data, open));
      if (!rows.length) rows.push(element("li", "empty", data.labels.empty));
      parentElement.querySelector("ul").replaceChildren(...rows);
    });
  keeper.onShelfChange();
  return () => (keeper.onShelfChange = () => {});
}

export default function (component) {
  const keeper = (globalThis.splitlensKeeper ??= new Keeper());
  const { data } = component;
  if (data.role === "shelf") return showShelf(keeper, component);
  if (data.role === "keeper") {
    keeper.report = component.setTriggerValue;
    document.documentElement.lang = data.language;
  }
  keeper.receive(data.message);
}
