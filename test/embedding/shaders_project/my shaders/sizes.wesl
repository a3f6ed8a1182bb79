@if(WIDE) const width = constants::WIDTH;
@else const width = 11;
