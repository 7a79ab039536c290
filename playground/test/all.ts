// All the tests share one browser and, where they can, one tab, since starting either is most of their cost.

import "./link.test";
import "./quality.test";
import "./site.test";
import "./editor.test";
import "./chips.test";
import "./curves.test";
import "./stage.test";
import "./camera.test";
import "./inputs.test";
import "./work.test";
import "./files.test";
import "./storage.test";
import "./release.test";
import "./messages.test";
import "./exports.test";
import "./phone.test";
import "./faults.test";
import "./heavy.test";
