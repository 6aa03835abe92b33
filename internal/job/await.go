package job

import "context"

// Await returns what work returns, or gives up on it once ctx ends. It is for
// work that cannot be cancelled and that the end of the process may cut short.
func Await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
