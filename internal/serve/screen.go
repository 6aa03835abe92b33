package serve

import (
	"context"

	"github.com/swingset/swingset/internal/page"
)

// A screen knows what one request has sent so far, and sends what is new.
type screen struct {
	*show
	layout   layout
	out      stream
	shown    map[string]*reading // by subject
	progress map[string]int64
	notified int // how many of the edition's notices
}

func (s *screen) refresh(ctx context.Context) {
	for _, subject := range s.subjects() {
		r := subject.latest.Load()
		switch {
		case ctx.Err() != nil:
			return
		case r == nil:
			s.sendProgress(subject)
		case r != s.shown[subject.name]:
			s.shown[subject.name] = r
			s.sendReading(subject, r)
		}
	}
	if notices := s.notices.soFar(); len(notices) > s.notified {
		s.notified = len(notices)
		s.out.send("notices", page.Sentences(notices))
	}
}

// sendReading sends any headline figures ahead of the drawings, which take longer.
func (s *screen) sendReading(subject *subject, r *reading) {
	var t telling
	if r.err == nil {
		t = subject.tell(r)
	}
	if t.cards != nil {
		s.out.send("cards", map[string]any{"name": subject.name, "heading": subject.heading, "cards": t.cards})
	}
	s.out.send("panel", s.layout.draw(subject, r, t))
}

// sendProgress tells how far off a subject's first reading is, which may wait for many programs to be compiled.
func (s *screen) sendProgress(subject *subject) {
	percent := subject.progress.Load()
	if percent != s.progress[subject.name] {
		s.progress[subject.name] = percent
		s.out.send("progress", map[string]any{"name": subject.name, "percent": percent})
	}
}
