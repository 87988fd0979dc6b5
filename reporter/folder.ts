/** Where the report goes, from the root of the run. */
export const REPORT_FOLDER = '.ridealong/report'
