package main

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedCode = regexp.MustCompile("(?ms)^```.*?^```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	// linkTarget matches both [text](target) and the definition [label]: target.
	linkTarget  = regexp.MustCompile(`(?m)(?:\]\(|^\[[^\]\n]+\]: +)([^)\s]+)`)
	headingLine = regexp.MustCompile(`(?m)^#+ +(.*\S)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// proseOf returns a Markdown file without its fenced code, where nothing is a link or a heading.
func proseOf(path string) (string, error) {
	content, err := os.ReadFile(path)
	return fencedCode.ReplaceAllString(string(content), ""), err
}

// anchorsOf returns the anchors that GitHub gives the headings of a page.
func anchorsOf(prose string) []string {
	var anchors []string
	uses := map[string]int{}
	for _, heading := range headingLine.FindAllStringSubmatch(prose, -1) {
		name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")
		anchor := name
		if uses[name] > 0 {
			anchor = fmt.Sprintf("%s-%d", name, uses[name])
		}
		uses[name]++
		anchors = append(anchors, anchor)
	}
	return anchors
}

// followLink returns an error if a relative link on a page leads nowhere.
func followLink(page, target string) error {
	link, err := url.Parse(target)
	if err != nil || link.IsAbs() {
		return err
	}
	path := page
	if link.Path != "" {
		path = filepath.Join(filepath.Dir(page), link.Path)
	}
	if link.Fragment == "" {
		_, err := os.Stat(path)
		return err
	}
	prose, err := proseOf(path)
	if err != nil {
		return err
	}
	if anchors := anchorsOf(prose); !slices.Contains(anchors, link.Fragment) {
		return fmt.Errorf("no such heading, want one of %q", anchors)
	}
	return nil
}

func TestLinksInDocs(t *testing.T) {
	paths := []string{"../../CHANGELOG.md"}
	for path := range pages(t) {
		paths = append(paths, path)
	}
	links := 0
	for _, page := range paths {
		prose, err := proseOf(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range linkTarget.FindAllStringSubmatch(inlineCode.ReplaceAllString(prose, ""), -1) {
			if err := followLink(page, link[1]); err != nil {
				t.Errorf("%s: the link to %s: %v", page, link[1], err)
			}
			links++
		}
	}
	if links < 50 {
		t.Errorf("only %d links were found, want at least 50", links)
	}
}
