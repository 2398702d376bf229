// Displays the pre-rendered frame that the range inputs select.
// A notebook runs this once for each figure, so the element may be defined already.
if (!customElements.get("mlbook-slider")) {
  const PLAYBACK_DURATION_MS = 6000;

  class Slider extends HTMLElement {
    connectedCallback() {
      if (document.readyState === "loading") {
        document.addEventListener("DOMContentLoaded", () => this.initialise());
      } else {
        this.initialise();
      }
    }

    disconnectedCallback() {
      if (this.data) this.pause();
    }

    initialise() {
      if (this.data) return;
      this.data = JSON.parse(this.querySelector("script").textContent);
      this.image = this.querySelector(".mlbook-picture");
      this.statusLine = this.querySelector(".mlbook-line");
      this.inputs = [...this.querySelectorAll("input")];
      this.inputs.forEach((input, index) => {
        const button = input.previousElementSibling;
        const maxLength = Math.max(...this.data.values[index].map((text) => text.length));
        input.nextElementSibling.style.minWidth = `${maxLength}ch`;
        input.addEventListener("input", () => {
          this.pause();
          this.resumableInput = null;
          this.renderFrame();
        });
        button.addEventListener("click", () => {
          const wasPlaying = this.activeButton === button;
          this.pause();
          if (!wasPlaying) this.play(input, button);
        });
      });
      this.querySelector(".mlbook-controls").hidden = false;
      this.renderValues();
    }

    renderFrame() {
      const { parts, frames, lines } = this.data;
      const frame = this.inputs.reduce((sum, input) => sum * (+input.max + 1) + +input.value, 0);
      this.image.innerHTML = frames[frame].map((part) => parts[part]).join("");
      this.statusLine.textContent = lines[frame];
      this.renderValues();
    }

    renderValues() {
      this.inputs.forEach((input, index) => {
        const text = this.data.values[index][input.value];
        input.setAttribute("aria-valuetext", text);
        input.nextElementSibling.textContent = text;
      });
    }

    play(input, button) {
      this.activeButton = button;
      button.setAttribute("aria-pressed", "true");
      // Announce only the final status line to screen readers.
      this.statusLine.setAttribute("aria-live", "off");
      const seekTo = (index) => {
        input.value = index;
        if (input.value === input.max) {
          this.pause();
          this.resumableInput = null;
        }
        this.renderFrame();
      };
      const advanceFrame = () => seekTo(+input.value + 1);
      // Playback starts at the first frame, unless it was paused and no slider has moved since.
      const isResuming = this.resumableInput === input;
      this.resumableInput = input;
      const delay = Math.min(700, Math.max(80, PLAYBACK_DURATION_MS / input.max));
      this.timer = setInterval(advanceFrame, delay);
      seekTo(isResuming ? +input.value + 1 : 0);
    }

    pause() {
      clearInterval(this.timer);
      this.activeButton?.setAttribute("aria-pressed", "false");
      this.activeButton = null;
      this.statusLine.setAttribute("aria-live", "polite");
    }
  }

  customElements.define("mlbook-slider", Slider);
}
