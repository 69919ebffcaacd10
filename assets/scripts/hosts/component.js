// The stage as a Panel component, in a notebook or in anyone's own layout.
import { Stage } from "../stage.js";

export function render({ model, el }) {
  el.innerHTML = model.markup;
  model.on("after_render", () => {
    if (el.stage) return;
    el.stage = new Stage(el.querySelector(".stage"), JSON.parse(model.state));
    model.on("state", () => el.stage.receive(model.state));
    el.stage.connect((request) => {
      model.request = request;
    });
  });
  model.on("remove", () => el.stage?.emit("remove"));
}
