/** "Deal me in" leaves word for the table. Nothing in the address says so, or a reload would bet. */

import { wantsADeal } from "./memory.js";

document.querySelector("[data-deals]")?.addEventListener("click", () => wantsADeal.set(true));
