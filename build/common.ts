// What importing the package loads in any case. See quick-start.ts.
import "../src/core/abort.ts";
import "../src/core/error-record.ts";
import "../src/core/follow-up.ts";
import "../src/core/queue.ts";
import "../src/engine/module.ts";
import "../src/engine/pipeline/ocr/tilt.ts";
import "../src/engine/pipeline/pixel-budget.ts";
import "../src/engine/pipeline/render-job.ts";
import "../src/engine/pipeline/settings.ts";
import "../src/engine/read-document.ts";
import "../src/engine/whole-text.ts";
import "../src/model/comparison.ts";
import "../src/pdfium/release.ts";
import "../src/png/encode.ts";
import "../src/terminal/inline-images.ts";
