package study

import "strings"

// parsePrecision reads METRIC=H. A label's rate has an = of its own: outcome=draw=0.01.
func parsePrecision(arg string) (Setting, error) {
	setting, err := ParseSetting("--precision", "METRIC=H", arg)
	if i := strings.LastIndex(setting.Text, "="); i >= 0 {
		setting.Name, setting.Text = setting.Name+"="+setting.Text[:i], setting.Text[i+1:]
	}
	return setting, err
}

// margins returns the half-width wanted of each metric's interval.
func (s *Study) margins() (map[string]float64, error) {
	if len(s.Precision) == 0 {
		return nil, nil
	}
	margins := map[string]float64{}
	for _, setting := range s.Precision {
		margin, err := ParseNumber(strings.TrimPrefix(Tidy(setting.Text), "±"))
		if err != nil {
			return nil, setting.Errorf("%w", err)
		}
		if margin <= 0 {
			return nil, setting.Errorf("the margin of %s must be above 0", setting.Name)
		}
		margins[setting.Name] = margin
	}
	return margins, nil
}
