kernel __attribute__((reqd_work_group_size(4294967295, 4294967295, 2))) void k() {}
///////
