// The site under `panel serve`. The stage is up at once, and is connected when Bokeh has its document.
import { watchConnection } from "../site/connection.js";
import { mountSite } from "../site/site.js";

const servedStage = mountSite();
watchConnection(servedStage);

window.catlab = {
  stage: servedStage,
  connect() {
    const channel = Bokeh.documents.flatMap((it) => it.roots()).find((root) => "request" in root.properties);
    channel.properties.state.change.connect(() => servedStage.receive(channel.state));
    servedStage.receive(channel.state);
    servedStage.connect((request) => {
      channel.request = request;
    });
  },
};
