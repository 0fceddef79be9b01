// Not a module: it is for when the page's script has not arrived whole, and so cannot help itself.

addEventListener("load", async () => {
  /** @param {RequestCache} cache */
  const script = (cache) =>
    fetch("main.js", { cache })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
  if ("hasStarted" in document.documentElement.dataset) return;
  // A script that the host gives again unchanged would fail again.
  const broken = document.documentElement.dataset.lacksScript ?? (await script("force-cache"));
  while ([broken, ""].includes(await script("reload"))) await new Promise((resolve) => setTimeout(resolve, 3000));
  location.reload();
});

addEventListener(
  "error",
  ({ target }) => target instanceof HTMLScriptElement && (document.documentElement.dataset.lacksScript = ""),
  true,
);
