package sheet

import "errors"

func readWorkbook([]byte, string) (*grid, error) { return nil, errors.New("save the workbook as CSV") }
