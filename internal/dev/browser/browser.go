// Package browser lets a test use a page as its reader would, in headless Chromium.
package browser

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/sys/process"
)

// Keys for [Page.Press], beside plain characters.
const (
	Enter = kb.Enter
	Tab   = kb.Tab
	Left  = kb.ArrowLeft
	Right = kb.ArrowRight
	Home  = kb.Home
	End   = kb.End
)

// A Page is open in a browser of its own until the test ends. What goes wrong in it fails the test.
type Page struct {
	t   testing.TB
	ctx context.Context
}

// Open writes a page to a file and opens that. Without Chromium the test skips, or in CI fails.
func Open(t testing.TB, html string) *Page {
	t.Helper()
	if process.Find("chromium") != nil {
		testkit.Missing(t, "chromium")
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath("chromium"), chromedp.UserDataDir(t.TempDir()),
		chromedp.Flag("no-sandbox", os.Getuid() == 0), // Root cannot have the sandbox.
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	// The test's own context ends too early to close the browser in good order.
	ctx, stopClock := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // It is killed below if this fails.
		closeTab()
		stopBrowser()
		stopClock()
	})
	p := &Page{t, ctx}
	p.Load(html)
	return p
}

// Load opens another page in the same browser, which is much quicker than starting one.
func (p *Page) Load(html string) {
	p.t.Helper()
	file := filepath.Join(p.t.TempDir(), "page.html")
	if err := os.WriteFile(file, []byte(html), 0o600); err != nil {
		p.t.Fatal(err)
	}
	run(p, chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()))
}

func run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, action)
	if err != nil {
		p.t.Fatalf("in the browser: %v", err)
	}
	return result
}

// Evaluate returns the value of some JavaScript.
func Evaluate[T any](p *Page, script string) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](script))
}

// Texts returns the text of each element that a CSS selector matches.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Evaluate[[]string](p, "Array.from(document.querySelectorAll("+strconv.Quote(selector)+"), e => e.textContent)")
}

// Click clicks with the mouse on the first element that a CSS selector matches.
func (p *Page) Click(selector string) {
	p.t.Helper()
	run(p, chromedp.Click(chromedp.CSS(selector)))
}

// Press presses keys, one after the other.
func (p *Page) Press(keys string) {
	p.t.Helper()
	run(p, chromedp.KeyEvent(keys))
}

// Resize sets the size of the window, in CSS pixels.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	run(p, chromedp.EmulateViewport(width, height))
}

// PreferDark turns dark mode on.
func (p *Page) PreferDark() {
	p.t.Helper()
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, dark); err != nil {
		p.t.Fatalf("in the browser: %v", err)
	}
}

// Screenshot saves the whole page as NAME.png in $NQUEENS_SCREENSHOTS, if that is set, for a person to look at.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	folder := os.Getenv("NQUEENS_SCREENSHOTS")
	if folder == "" {
		return
	}
	const png = 100 // Any lower quality is a JPEG.
	if err := os.WriteFile(filepath.Join(folder, name+".png"), run(p, chromedp.FullScreenshot(png)), 0o600); err != nil {
		p.t.Fatal(err)
	}
}
